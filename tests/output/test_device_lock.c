#include "output/device_lock.h"
#include "tests/support/sandbox.h"

// Locks are shared by the whole computer, so the devices are named after the test's own folder.
TEST(two_engines_in_one_process_cannot_both_have_a_device)
{
    const sandbox_t *box = *state;
    problem_t other_device, problem;
    problem_set(&other_device, "%s/other", box->folder);
    device_lock_t first, second;
    assert_true(device_lock_take(&first, box->folder, &problem));
    assert_false(device_lock_take(&second, box->folder, &problem));
    assert_true(second.refused);
    assert_contains(problem.text, "in use");

    device_lock_release(&second);
    assert_false(device_lock_take(&second, box->folder, &problem));
    assert_true(device_lock_take(&second, other_device.text, &problem));
    device_lock_release(&second);

    device_lock_release(&first);
    assert_true(device_lock_take(&second, box->folder, &problem));
    device_lock_release(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(two_engines_in_one_process_cannot_both_have_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
