#include "output/sink.h"

#ifdef HAVE_LIBUSB

#include "output/laser/helios_usb.h"

#include <string.h>

#include "base/clock.h"
#include "output/laser/wire.h"

enum { VENDOR = 0x1209, PRODUCT = 0xE500, INTERFACE = 0, ALTERNATE_SETTING = 1, SDK_VERSION = 11 };
enum { FRAME_ENDPOINT = 0x02, COMMAND_ENDPOINT = 0x06, REPLY_ENDPOINT = 0x83, REPLY_FLAG = 0x80 };
enum { TIMEOUT_MS = 32, DRAIN_TIMEOUT_MS = 5, FRAME_BYTES_PER_MS = 32 };
enum { MAX_OLD_REPLIES = 16, OPENING_ATTEMPTS = 3 };

static const double WAKE_S = 0.1;

void helios_bus_open(helios_bus_t *bus)
{
    *bus = (helios_bus_t){ 0 };
    libusb_context *context = NULL;
    if (libusb_init(&context) != 0) {
        return;
    }
    const ssize_t count = libusb_get_device_list(context, &bus->devices);
    if (count < 0) {
        bus->devices = NULL;
        libusb_exit(context);
        return;
    }
    bus->context = context;
    for (ssize_t i = 0; i < count && bus->count < HELIOS_MAX_UNITS; i++) {
        struct libusb_device_descriptor about;
        if (libusb_get_device_descriptor(bus->devices[i], &about) == 0 &&
            about.idVendor == VENDOR && about.idProduct == PRODUCT) {
            bus->units[bus->count++] = bus->devices[i];
        }
    }
}

void helios_bus_close(helios_bus_t *bus)
{
    if (bus->devices) {
        libusb_free_device_list(bus->devices, 1);
        libusb_exit(bus->context);
    }
}

bool helios_succeeded(int result, problem_t *problem)
{
    switch (result) {
    case LIBUSB_SUCCESS:
        return true;
    case LIBUSB_ERROR_ACCESS:
        return FAIL(problem, "no permission; install the udev rule 60-beamcade-helios.rules in "
                             "/etc/udev/rules.d and plug it in again");
    case LIBUSB_ERROR_BUSY:
        return FAIL(problem, "it is in use; close the program that has it");
    case LIBUSB_ERROR_NO_DEVICE:
        return FAIL(problem, "it was unplugged");
    default:
        return FAIL(problem, "USB failed with %s; check its cable", libusb_error_name(result));
    }
}

static int read_reply(helios_unit_t *unit, uint8_t *reply, unsigned timeout_ms)
{
    int size = 0;
    memset(reply, 0, HELIOS_PACKET_BYTES);
    return libusb_interrupt_transfer(unit->handle, REPLY_ENDPOINT, reply, HELIOS_PACKET_BYTES,
                                     &size, timeout_ms);
}

static void drop_old_replies(helios_unit_t *unit)
{
    uint8_t reply[HELIOS_PACKET_BYTES];
    for (int i = 0; i < MAX_OLD_REPLIES; i++) {
        if (read_reply(unit, reply, DRAIN_TIMEOUT_MS) != 0) {
            break;
        }
    }
}

int helios_command(helios_unit_t *unit, helios_command_t command, uint8_t argument)
{
    uint8_t bytes[] = { (uint8_t)command, argument };
    int sent = 0;
    if (unit->reply_owed) {
        drop_old_replies(unit); // a late one would pass for the answer to the next query
    }
    const int result = libusb_interrupt_transfer(unit->handle, COMMAND_ENDPOINT, bytes,
                                                 sizeof bytes, &sent, TIMEOUT_MS);
    unit->reply_owed &= result != 0;
    return result;
}

int helios_query(helios_unit_t *unit, helios_command_t command, uint8_t reply[HELIOS_PACKET_BYTES])
{
    int result = helios_command(unit, command, 0);
    if (result == 0) {
        result = read_reply(unit, reply, TIMEOUT_MS);
    }
    if (result == 0 && reply[0] != (REPLY_FLAG | command)) {
        result = LIBUSB_ERROR_IO;
    }
    unit->reply_owed = result != 0;
    return result;
}

int helios_write_frame(helios_unit_t *unit, uint8_t *bytes, size_t size)
{
    int sent = 0;
    const int result = libusb_bulk_transfer(unit->handle, FRAME_ENDPOINT, bytes, (int)size, &sent,
                                            TIMEOUT_MS + (unsigned)size / FRAME_BYTES_PER_MS);
    return result == 0 && sent != (int)size ? LIBUSB_ERROR_IO : result;
}

static int query_with_retries(helios_unit_t *unit, helios_command_t command, uint8_t *reply)
{
    int result = helios_query(unit, command, reply);
    for (int attempt = 1; result != 0 && attempt < OPENING_ATTEMPTS; attempt++) {
        result = helios_query(unit, command, reply);
    }
    return result;
}

// In the order that the maker's own library uses.
static int greet(helios_unit_t *unit)
{
    uint8_t reply[HELIOS_PACKET_BYTES];
    int result = libusb_set_interface_alt_setting(unit->handle, INTERFACE, ALTERNATE_SETTING);
    if (result != 0) {
        return result;
    }
    clock_sleep_s(WAKE_S);
    drop_old_replies(unit);
    result = query_with_retries(unit, HELIOS_FIRMWARE, reply);
    if (result != 0) {
        return result;
    }
    unit->firmware = get_le32(reply + 1);
    result = helios_command(unit, HELIOS_SDK_VERSION, SDK_VERSION);
    if (result == 0 && query_with_retries(unit, HELIOS_NAME, reply) == 0) {
        get_name(unit->name, reply + 1, HELIOS_PACKET_BYTES - 1);
    }
    return result;
}

bool helios_unit_open(helios_unit_t *unit, libusb_device *device, problem_t *problem)
{
    *unit = (helios_unit_t){ 0 };
    if (!helios_succeeded(libusb_open(device, &unit->handle), problem)) {
        return false;
    }
    const int claimed = libusb_claim_interface(unit->handle, INTERFACE);
    unit->in_use = claimed == LIBUSB_ERROR_BUSY;
    if (!helios_succeeded(claimed, problem)) {
        libusb_close(unit->handle);
        return false;
    }
    if (!helios_succeeded(greet(unit), problem)) {
        helios_unit_close(unit);
        return false;
    }
    return true;
}

void helios_unit_close(helios_unit_t *unit)
{
    libusb_release_interface(unit->handle, INTERFACE);
    libusb_close(unit->handle);
}

bool helios_list_devices(FILE *out, problem_t *problem)
{
    (void)problem;
    helios_bus_t bus;
    helios_bus_open(&bus);
    for (size_t i = 0; i < bus.count; i++) {
        helios_unit_t unit;
        problem_t cause;
        if (helios_unit_open(&unit, bus.units[i], &cause)) {
            fprintf(out, "helios:%zu  Helios DAC \"%s\", firmware %u\n", i, unit.name,
                    unit.firmware);
            helios_unit_close(&unit);
        } else {
            fprintf(out, "helios:%zu  Helios DAC: %s\n", i, cause.text);
        }
    }
    helios_bus_close(&bus);
    return true;
}

#else

bool helios_list_devices(FILE *out, problem_t *problem)
{
    (void)out;
    return FAIL(problem, "this beamcade was built without libusb, which a Helios needs; install "
                         "libusb-1.0 with its headers and build again");
}

#endif
