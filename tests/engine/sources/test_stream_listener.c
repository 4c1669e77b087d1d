#include "tests/support/sender.h"

#include <unistd.h>

#include "engine/sources/stream_listener.h"

// The test sets the time.
typedef struct {
    stream_listener_t listener;
    uint16_t port;
    news_t news;
    char text[64];
} port_t;

static bool open_port(port_t *self, uint16_t number, problem_t *problem)
{
    const stream_port_t port = { .address = ip_address_loopback(number) };
    const bool opened =
        stream_listener_open(&self->listener, &port, news_reporter(&self->news), problem);
    self->port = self->listener.address.port;
    return opened;
}

static long read_once(port_t *self, double now_s)
{
    const long size =
        stream_listener_read(&self->listener, self->text, sizeof self->text - 1, 10, now_s);
    self->text[size > 0 ? size : 0] = '\0';
    return size;
}

// Empty when a sender has gone.
static const char *next_text(port_t *self, double now_s)
{
    AWAIT(read_once(self, now_s) != LISTENER_NOTHING_YET);
    return self->text;
}

static int open_with_sender(port_t *self)
{
    problem_t problem;
    assert_true(open_port(self, 0, &problem));
    const int sender = sender_connect(self->port);
    sender_send(sender, "first");
    assert_string_equal(next_text(self, 0), "first");
    return sender;
}

TEST(a_port_is_on_loopback_unless_it_has_an_address)
{
    static const char *const GOOD[][2] = {
        { "9000", "127.0.0.1:9000" },           { "localhost:0", "127.0.0.1:0" },
        { "0.0.0.0:9000", "0.0.0.0:9000" },     { "Blender", "127.0.0.1:51677" },
        { "blender:51678", "127.0.0.1:51678" }, { "blender:192.0.2.7:1", "192.0.2.7:1" },
    };
    static const char *const BAD[] = { "",          "65536",     "-1",       "1.5",     ":9000",
                                       "host:9000", "192.0.2.7", "blender:", "blenders" };
    stream_port_t port;
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        assert_true(stream_port_parse(GOOD[i][0], &port, &problem));
        const ip_address_text_t place = ip_address_text(port.address);
        assert_string_equal(place.text, GOOD[i][1]);
        assert_int_equal(port.format, i < 3 ? STREAM_OF_VEC : STREAM_OF_BLENDER);
    }
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(stream_port_parse(BAD[i], &port, &problem));
    }
}

TEST(a_second_sender_is_told_and_turned_away)
{
    port_t port;
    const int first = open_with_sender(&port), second = sender_connect(port.port);
    AWAIT(read_once(&port, 1) < 0 && port.listener.caller.socket != NO_SOCKET);
    read_once(&port, 2);
    assert_true(news_has(&port.news, "is turned away"));
    char reply[64] = "";
    assert_true(read(second, reply, sizeof reply - 1) > 0);
    assert_contains(reply, "another sender");
    assert_int_equal(read(second, reply, sizeof reply), 0);
    sender_send(first, "more");
    assert_string_equal(next_text(&port, 2), "more");
    close(first);
    close(second);
    stream_listener_close(&port.listener);
}

TEST(a_sender_that_comes_straight_back_is_not_a_second_one)
{
    port_t port;
    const int first = open_with_sender(&port);
    sender_send(first, "last");
    close(first);
    sender_visit(port.port, "again");
    assert_string_equal(next_text(&port, 1), "last");
    assert_string_equal(next_text(&port, 1), "");
    assert_string_equal(next_text(&port, 1), "again");
    stream_listener_close(&port.listener);
}

TEST(a_quiet_sender_keeps_the_port_only_until_another_calls)
{
    port_t port;
    const int first = open_with_sender(&port);
    assert_int_equal(read_once(&port, 1000), LISTENER_NOTHING_YET);
    sender_visit(port.port, "second");
    assert_string_equal(next_text(&port, 1000), "");
    assert_string_equal(next_text(&port, 1000), "second");
    assert_true(news_has(&port.news, "gives way"));
    close(first);
    stream_listener_close(&port.listener);
}

TEST(a_browser_is_dropped)
{
    port_t port;
    problem_t problem;
    assert_true(open_port(&port, 0, &problem));
    sender_visit(port.port, "POST / HTTP/1.1\r\n\r\nframe\n0 0 1 1\nframe\n");
    assert_string_equal(next_text(&port, 0), "");
    assert_true(news_has(&port.news, "HTTP"));
    stream_listener_close(&port.listener);
}

TEST(a_port_has_one_listener_and_is_free_as_soon_as_it_closes)
{
    port_t port, again;
    problem_t problem;
    const int sender = open_with_sender(&port);
    assert_false(open_port(&again, port.port, &problem));
    assert_contains(problem.text, "cannot listen on 127.0.0.1:");
    stream_listener_close(&port.listener);
    close(sender);
    assert_true(open_port(&again, port.port, &problem));
    stream_listener_close(&again.listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_port_is_on_loopback_unless_it_has_an_address),
        cmocka_unit_test(a_second_sender_is_told_and_turned_away),
        cmocka_unit_test(a_sender_that_comes_straight_back_is_not_a_second_one),
        cmocka_unit_test(a_quiet_sender_keeps_the_port_only_until_another_calls),
        cmocka_unit_test(a_browser_is_dropped),
        cmocka_unit_test(a_port_has_one_listener_and_is_free_as_soon_as_it_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
