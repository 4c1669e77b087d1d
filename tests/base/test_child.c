// This program is its own helper: it is found beside itself, and $HELPER_ROLE says how to behave.
#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/sandbox.h"

static const helper_t SELF = { "test_child.run", 1 };
static const double PATIENCE_S = 60;

typedef struct {
    uint64_t open_fds; // a bit for each
    ino_t shared[CHILD_MAX_SHARED_FDS];
} inheritance_t;

static ino_t inode_of(int fd)
{
    struct stat about;
    return fstat(fd, &about) == 0 ? about.st_ino : 0;
}

static void tell_inheritance(void)
{
    inheritance_t inheritance = { 0 };
    for (int fd = 0; fd < 64; fd++) {
        inheritance.open_fds |= (uint64_t)(fcntl(fd, F_GETFD) >= 0) << fd;
    }
    for (int i = 0; i < CHILD_MAX_SHARED_FDS; i++) {
        inheritance.shared[i] = inode_of(CHILD_FIRST_SHARED_FD + i);
    }
    child_send(CHILD_SOCKET_FD, &inheritance, sizeof inheritance, INFINITY);
}

// Unless its role says otherwise, it ends when it is sent a byte.
static void act_as_helper(const char *role)
{
    if (strcmp(role, "broken") == 0) {
        return;
    }
    if (strcmp(role, "silent") != 0) {
        child_announce(SELF);
    }
    if (strcmp(role, "telling") == 0) {
        tell_inheritance();
    }
    char byte;
    child_receive(CHILD_SOCKET_FD, &byte, 1, INFINITY);
}

static child_t start(const char *role, const int *fds, size_t count)
{
    setenv("HELPER_ROLE", role, 1);
    child_t child;
    problem_t problem;
    if (!child_start(&child, SELF, fds, count, PATIENCE_S, &problem)) {
        fail_msg("%s", problem.text);
    }
    return child;
}

static void assert_no_children(void)
{
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

static void assert_refused(helper_t helper, const char *role, double patience_s, const char *part)
{
    setenv("HELPER_ROLE", role, 1);
    child_t child;
    problem_t problem;
    assert_false(child_start(&child, helper, NULL, 0, patience_s, &problem));
    assert_contains(problem.text, helper.name);
    assert_contains(problem.text, part);
    assert_false(child_is_alive(&child));
    assert_no_children();
}

TEST(a_helper_gets_the_shared_descriptors_in_order_and_no_others)
{
    // They are passed in falling order, so that they sit in each other's places.
    const int files[] = { open("/dev/zero", O_RDONLY), open("/", O_RDONLY),
                          open("/dev/null", O_RDONLY), open("/dev/null", O_RDONLY) };
    const int shared[] = { files[1], files[0] };
    // The socket then takes the place of standard input.
    const int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);

    child_t child = start("telling", shared, COUNT_OF(shared));
    inheritance_t inheritance;
    assert_true(child_receive(child.socket, &inheritance, sizeof inheritance, PATIENCE_S));
    child_stop(&child);
    assert_int_equal(inheritance.open_fds, (1 << (CHILD_FIRST_SHARED_FD + COUNT_OF(shared))) - 1);
    assert_int_equal(inheritance.shared[0], inode_of(shared[0]));
    assert_int_equal(inheritance.shared[1], inode_of(shared[1]));

    assert_int_equal(dup(input), STDIN_FILENO);
    close(input);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        close(files[i]);
    }
}

TEST(sending_to_a_helper_that_has_ended_fails_without_a_signal)
{
    signal(SIGPIPE, SIG_DFL);
    child_t child = start("plain", NULL, 0);
    assert_true(child_send(child.socket, "x", 1, PATIENCE_S));
    AWAIT(!child_is_alive(&child));
    char byte;
    assert_false(child_send(child.socket, "x", 1, PATIENCE_S));
    assert_false(child_receive(child.socket, &byte, 1, INFINITY));
    child_stop(&child);
    assert_no_children();
}

TEST(the_program_may_ignore_sigchld)
{
    signal(SIGCHLD, SIG_IGN);
    child_t ending = start("plain", NULL, 0), staying = start("plain", NULL, 0);
    assert_true(child_is_alive(&ending));
    assert_true(child_send(ending.socket, "x", 1, PATIENCE_S));
    AWAIT(!child_is_alive(&ending));
    assert_true(child_is_alive(&staying));
    child_stop(&ending);
    child_stop(&staying);
    assert_no_children();
    signal(SIGCHLD, SIG_DFL);
}

TEST(the_program_may_reap_the_helper_itself)
{
    child_t child = start("plain", NULL, 0);
    assert_true(child_send(child.socket, "x", 1, PATIENCE_S));
    assert_int_equal(wait(NULL), child.process);
    assert_false(child_is_alive(&child));
    child_stop(&child);
}

TEST(a_broken_silent_or_mismatched_helper_is_named_and_ended)
{
    assert_refused(SELF, "broken", PATIENCE_S, "did not start");
    assert_refused(SELF, "silent", 0.05, "did not start");
    assert_refused((helper_t){ SELF.name, SELF.layout_bytes + 1 }, "plain", PATIENCE_S,
                   "is from another version");
}

static void the_working_directory_is_not_searched(void **state)
{
    (void)state;
    write_text("decoy", "#!/bin/sh\n");
    assert_int_equal(chmod("decoy", 0700), 0);
    assert_refused((helper_t){ "decoy", 1 }, "plain", PATIENCE_S, "is missing from");
}

int main(void)
{
    const char *role = getenv("HELPER_ROLE");
    if (role) {
        act_as_helper(role);
        _exit(0);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_helper_gets_the_shared_descriptors_in_order_and_no_others),
        cmocka_unit_test(sending_to_a_helper_that_has_ended_fails_without_a_signal),
        cmocka_unit_test(the_program_may_ignore_sigchld),
        cmocka_unit_test(the_program_may_reap_the_helper_itself),
        cmocka_unit_test(a_broken_silent_or_mismatched_helper_is_named_and_ended),
        SANDBOX_TEST(the_working_directory_is_not_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
