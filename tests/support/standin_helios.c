// Helios DACs behind the libusb calls that reach them. The linker prefers these definitions to the
// library's, so a test that uses this file never touches real USB.
#include "tests/support/standin.h"

#ifdef HAVE_LIBUSB

#include <libusb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

enum { PORTS = 4 };

static const double PRO_QUEUE_S = 0.025;

struct libusb_device {
    standin_t base;
    char name[32];
    bool claimed, selected, armed;
    size_t last_count;
    double deaf_until_s;
    uint8_t reply[32];
    int reply_size;
};

// libusb's calls carry no context of ours, so the bus has to be a global.
static _Atomic(libusb_device *) ports[PORTS];

static libusb_device *lock(libusb_device_handle *handle)
{
    libusb_device *device = (libusb_device *)handle;
    pthread_mutex_lock(&device->base.lock);
    standin_advance(&device->base);
    return device;
}

static int unlock(libusb_device *device, int result)
{
    const bool gone = device->base.knobs.unplugged;
    pthread_mutex_unlock(&device->base.lock);
    return gone ? LIBUSB_ERROR_NO_DEVICE : result;
}

int libusb_init(libusb_context **ctx)
{
    *ctx = malloc(1); // so that a missing libusb_exit shows as a leak
    return 0;
}

void libusb_exit(libusb_context *ctx)
{
    free(ctx);
}

ssize_t libusb_get_device_list(libusb_context *ctx, libusb_device ***list)
{
    (void)ctx;
    ssize_t count = 0;
    *list = calloc(PORTS + 1, sizeof(libusb_device *));
    for (size_t i = 0; *list && i < PORTS; i++) {
        libusb_device *device = ports[i];
        if (device && unlock(lock((libusb_device_handle *)device), 0) == 0) {
            (*list)[count++] = device;
        }
    }
    return count;
}

void libusb_free_device_list(libusb_device **list, int unref_devices)
{
    (void)unref_devices;
    free(list);
}

int libusb_get_device_descriptor(libusb_device *dev, struct libusb_device_descriptor *desc)
{
    // A unit without a name stands for some other product.
    *desc = (struct libusb_device_descriptor){ .idVendor = 0x1209,
                                               .idProduct = *dev->name ? 0xE500 : 0xE501 };
    return 0;
}

int libusb_open(libusb_device *dev, libusb_device_handle **dev_handle)
{
    *dev_handle = (libusb_device_handle *)dev;
    return unlock(dev, lock(*dev_handle)->base.knobs.mute ? LIBUSB_ERROR_ACCESS : 0);
}

void libusb_close(libusb_device_handle *dev_handle)
{
    (void)dev_handle;
}

int libusb_claim_interface(libusb_device_handle *dev_handle, int interface_number)
{
    libusb_device *device = lock(dev_handle);
    if (device->claimed || device->base.knobs.occupied) {
        return unlock(device, LIBUSB_ERROR_BUSY);
    }
    device->claimed = device->base.record.linked = interface_number == 0;
    device->base.record.links++;
    // Left over from its last user.
    device->reply[0] = 0x83;
    device->reply_size = 2;
    return unlock(device, 0);
}

int libusb_release_interface(libusb_device_handle *dev_handle, int interface_number)
{
    (void)interface_number;
    libusb_device *device = lock(dev_handle);
    device->claimed = device->selected = device->base.record.linked = false;
    return unlock(device, 0);
}

int libusb_set_interface_alt_setting(libusb_device_handle *dev_handle, int interface_number,
                                     int alternate_setting)
{
    libusb_device *device = lock(dev_handle);
    device->selected = device->claimed && interface_number == 0 && alternate_setting == 1;
    return unlock(device, 0);
}

// A HeliosPRO has no shutter, and its stop only empties its queue: see `ran_dry_lit`.
static void execute_as_pro(standin_t *standin, const uint8_t *bytes)
{
    if (bytes[1] == 0x01) {
        standin->fill = 0;
        standin->record.stops++;
    }
}

static bool is_ready(const libusb_device *device)
{
    const standin_t *standin = &device->base;
    return standin->fill <= device->last_count ||
           (standin->knobs.pro && (double)standin->fill < PRO_QUEUE_S * standin->record.rate_hz);
}

static void execute(libusb_device *device, const uint8_t *bytes)
{
    standin_t *standin = &device->base;
    uint8_t *reply = device->reply;
    if (device->reply_size > 0) {
        standin_fault(standin, "a reply was left unread");
    }
    memset(reply, 0, sizeof device->reply);
    reply[0] = 0x80 | bytes[0];
    if (standin->knobs.pro && (bytes[0] == 0x01 || bytes[0] == 0x02)) {
        execute_as_pro(standin, bytes);
        return;
    }
    switch (bytes[0]) {
    case 0x01:
        standin_halt(standin, true);
        standin->record.stops++;
        device->deaf_until_s = clock_now_s() + 0.1;
        break;
    case 0x02:
        standin->record.shutter_open = bytes[1];
        break;
    case 0x03:
        reply[1] = device->armed = is_ready(device);
        device->reply_size = 2;
        break;
    case 0x04:
        reply[1] = 6;
        device->reply_size = 5;
        break;
    case 0x05:
        memcpy(reply + 1, device->name, 31);
        device->reply_size = 32;
        break;
    case 0x07:
        break;
    default:
        standin_fault(standin, "command 0x%02X", bytes[0]);
    }
}

int libusb_interrupt_transfer(libusb_device_handle *dev_handle, unsigned char endpoint,
                              unsigned char *data, int length, int *actual_length,
                              unsigned int timeout)
{
    libusb_device *device = lock(dev_handle);
    *actual_length = 0;
    if (device->base.knobs.unplugged || device->base.knobs.frozen) {
        return unlock(device, LIBUSB_ERROR_TIMEOUT);
    }
    if (device->selected && timeout > 0 && endpoint == 0x06 && length == 2) {
        execute(device, data);
        *actual_length = length;
    } else if (device->selected && timeout > 0 && endpoint == 0x83 && length == 32) {
        memcpy(data, device->reply, (size_t)device->reply_size);
        *actual_length = device->reply_size;
        device->reply_size = 0;
    } else {
        standin_fault(&device->base, "%d bytes on endpoint 0x%02X", length, endpoint);
    }
    return unlock(device, *actual_length ? 0 : LIBUSB_ERROR_TIMEOUT);
}

static void take_frame(libusb_device *device, const uint8_t *bytes, size_t size)
{
    standin_t *standin = &device->base;
    const uint8_t *trailer = bytes + size - 5;
    const size_t count = trailer[2] + 256U * trailer[3];
    standin->record.rate_hz = trailer[0] + 256 * trailer[1];
    if (size != 7 * count + 5 || count > 4095 || count % 64 == 45 || standin->record.rate_hz < 7 ||
        (double)count < 0.01 * standin->record.rate_hz || trailer[4] != 0x02) {
        standin_fault(standin, "a frame of %zu points with flags %d", count, trailer[4]);
        return;
    }
    if (!device->armed) {
        standin_fault(standin, "a frame without a ready status");
    }
    device->armed = false;
    const bool discarded = clock_now_s() < device->deaf_until_s;
    const bool hidden = discarded || !(standin->record.shutter_open || standin->knobs.pro);
    for (const uint8_t *at = bytes; at < trailer; at += 7) {
        const int x = at[0] << 4 | at[1] >> 4, y = (at[1] & 0x0F) << 8 | at[2];
        const beam_sample_t point = {
            { (float)(x - 0x800) / 0x7FF, (float)(y - 0x800) / 0x7FF },
            { (float)at[3] / 255, (float)at[4] / 255, (float)at[5] / 255 },
        };
        if ((float)at[6] / 255 != colour_brightness(point.colour) || (at[6] && hidden)) {
            standin_fault(standin, "a wrong intensity, or light that the shutter or a stop hides");
        }
        if (!discarded) {
            standin_enqueue(standin, point);
        }
    }
    if (!discarded) {
        device->last_count = count;
        standin_play(standin, clock_now_s());
    }
}

int libusb_bulk_transfer(libusb_device_handle *dev_handle, unsigned char endpoint,
                         unsigned char *data, int length, int *actual_length, unsigned int timeout)
{
    libusb_device *device = lock(dev_handle);
    if (device->base.knobs.unplugged || device->base.knobs.frozen) {
        return unlock(device, LIBUSB_ERROR_TIMEOUT);
    }
    if (device->selected && endpoint == 0x02 && length >= 5 && (int)timeout >= 8 + length / 32) {
        take_frame(device, data, (size_t)length);
    } else {
        standin_fault(&device->base, "%d bulk bytes on endpoint 0x%02X", length, endpoint);
    }
    *actual_length = length;
    return unlock(device, 0);
}

static void tick(standin_t *standin)
{
    standin_advance(standin);
    if (standin->knobs.unplugged) {
        standin_halt(standin, true);
        standin->record.shutter_open = false;
    }
}

static void release(standin_t *standin)
{
    for (size_t i = 0; i < PORTS; i++) {
        libusb_device *device = (libusb_device *)standin;
        atomic_compare_exchange_strong(&ports[i], &device, NULL);
    }
}

standin_t *helios_standin_named(standin_knobs_t knobs, const char *name)
{
    libusb_device *device = standin_create(sizeof *device, knobs);
    snprintf(device->name, sizeof device->name, "%s", name);
    device->base.record.shutter_open = knobs.shutter_open;
    standin_start(&device->base, tick, release);
    size_t port = 0;
    while (ports[port]) {
        assert_true(++port < PORTS);
    }
    ports[port] = device;
    return &device->base;
}

standin_t *helios_standin(standin_knobs_t knobs)
{
    return helios_standin_named(knobs, "Helios 4711");
}

#endif
