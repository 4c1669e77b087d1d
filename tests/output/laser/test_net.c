// Choosing among the units that a search finds. The search is made up; nothing is sent.
#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

#include "output/laser/net.h"
#include "tests/support/test.h"

// Finds the units that the test has queued, each as its ID and then its place on loopback.
static bool search(const struct sockaddr_in *where, net_units_t *found, problem_t *problem)
{
    (void)where, (void)problem;
    for (uint8_t id; (id = mock_type(uint8_t)) != 0;) {
        net_unit_t unit = { .id = { id }, .address.sin_port = htons(1000) };
        unit.address.sin_addr.s_addr = htonl(0x7F000000 + mock_type(uint32_t));
        net_units_add(found, &unit);
    }
    return true;
}

static const net_family_t FAMILY = { "Test", "test", 1000, search };

// Locks hold across the whole computer, and are named after the scheme. This one is no other
// test's.
static const net_family_t *own_family(void)
{
    static char scheme[32];
    static const net_family_t family = { "Test", scheme, 1000, search };
    snprintf(scheme, sizeof scheme, "test%ld", (long)getpid());
    return &family;
}

static bool locate_among(net_target_t *target, const uint8_t *units, problem_t *problem)
{
    do {
        will_return(search, *units);
    } while (*units++);
    net_target_release(target);
    return net_target_claim(target, problem);
}

TEST(several_units_are_never_guessed_between)
{
    net_target_t target;
    problem_t problem;
    assert_true(net_target_init(&target, &FAMILY, "", NULL, &problem));
    assert_false(locate_among(&target, (uint8_t[]){ 1, 10, 2, 20, 0 }, &problem));
    assert_contains(problem.text, "choose one with --out test:HOST");
}

TEST(a_chosen_unit_is_followed_to_a_new_address_and_never_replaced)
{
    net_target_t target;
    problem_t problem;
    assert_true(net_target_init(&target, own_family(), "", NULL, &problem));
    assert_true(locate_among(&target, (uint8_t[]){ 1, 10, 1, 10, 0 }, &problem));
    assert_false(locate_among(&target, (uint8_t[]){ 2, 10, 0 }, &problem));
    assert_true(locate_among(&target, (uint8_t[]){ 2, 10, 1, 30, 0 }, &problem));
    assert_string_equal(target.label, "the Test device at 127.0.0.30");
    net_target_release(&target);
}

static bool claim(net_target_t *target, const char *name, problem_t *problem)
{
    assert_true(net_target_init(target, own_family(), name, NULL, problem));
    return net_target_claim(target, problem);
}

TEST(a_unit_is_locked_under_every_spelling_until_it_is_released)
{
    net_target_t first, second;
    problem_t problem;
    assert_true(claim(&first, "127.0.0.1", &problem));
    const char *const spellings[] = { "127.0.0.1:1000", "127.0.0.1:01000", "localhost",
                                      "127.1",          "0x7f000001",      "0.0.0.0" };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_false(claim(&second, spellings[i], &problem));
        assert_true(second.contested);
        assert_contains(problem.text, "in use by another beamcade");
    }
    assert_true(net_target_init(&second, own_family(), "", NULL, &problem));
    assert_false(locate_among(&second, (uint8_t[]){ 1, 1, 0 }, &problem));

    assert_true(claim(&second, "127.0.0.1:1001", &problem));
    net_target_release(&second);
    net_target_release(&first);
    assert_true(claim(&second, "localhost", &problem));
    net_target_release(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_units_are_never_guessed_between),
        cmocka_unit_test(a_chosen_unit_is_followed_to_a_new_address_and_never_replaced),
        cmocka_unit_test(a_unit_is_locked_under_every_spelling_until_it_is_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
