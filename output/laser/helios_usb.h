// helios_usb.h: finding, opening and talking to Helios DACs through libusb.
#pragma once

#include <libusb.h>

#include "base/report.h"

enum { HELIOS_MAX_UNITS = 32, HELIOS_PACKET_BYTES = 32 };

typedef enum {
    HELIOS_STOP = 0x01,
    HELIOS_SHUTTER = 0x02,
    HELIOS_STATUS = 0x03,
    HELIOS_FIRMWARE = 0x04,
    HELIOS_NAME = 0x05,
    HELIOS_SDK_VERSION = 0x07,
} helios_command_t;

// The units that are plugged in now.
typedef struct {
    libusb_context *context;
    libusb_device **devices;
    libusb_device *units[HELIOS_MAX_UNITS];
    size_t count;
} helios_bus_t;

typedef struct {
    libusb_device_handle *handle;
    char name[HELIOS_PACKET_BYTES];
    uint32_t firmware;
    bool reply_owed; // to a query that failed
    bool in_use;     // by another program, which is why it could not be opened
} helios_unit_t;

// A machine without USB has no units. The bus must outlive the units that are opened on it.
void helios_bus_open(helios_bus_t *bus);
void helios_bus_close(helios_bus_t *bus);

// The problem gives the cause and the remedy, but does not name the unit.
bool helios_unit_open(helios_unit_t *unit, libusb_device *device, problem_t *problem);
void helios_unit_close(helios_unit_t *unit);

// These return 0 or a libusb error.
int helios_command(helios_unit_t *unit, helios_command_t command, uint8_t argument);
int helios_query(helios_unit_t *unit, helios_command_t command, uint8_t reply[HELIOS_PACKET_BYTES]);
int helios_write_frame(helios_unit_t *unit, uint8_t *bytes, size_t size);

// Whether a libusb result is success; if not, the problem gives the cause.
bool helios_succeeded(int result, problem_t *problem);
