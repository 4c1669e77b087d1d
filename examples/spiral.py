#!/usr/bin/env python3
"""Draws a turning spiral for five seconds, to the sink that its argument names.

    python3 spiral.py window          or audio, spiral.wav, spiral.png, helios ...

A live laser stays dark unless you also set SPIRAL_ARM=1.
"""
import math
import os
import sys
from ctypes import CDLL, POINTER, Structure, c_bool, c_char_p, c_double, c_float, c_int
from ctypes import c_size_t, c_void_p

LINES, SECONDS = 300, 5


class Line(Structure):
    _fields_ = [(name, c_float) for name in ("x0", "y0", "x1", "y1", "red", "green", "blue")]
    _fields_ += [("priority", c_int)]


def load_library():
    library = CDLL("libbeamcade.so.0")
    for name, result, arguments in (
        ("new", c_void_p, []),
        ("add_sink", c_bool, [c_void_p, c_char_p]),
        ("open", c_bool, [c_void_p]),
        ("arm", c_bool, [c_void_p]),
        ("submit", c_bool, [c_void_p, POINTER(Line), c_size_t]),
        ("figure", c_double, [c_void_p, c_char_p]),
        ("close", c_bool, [c_void_p]),
        ("error", c_char_p, [c_void_p]),
        ("free", None, [c_void_p]),
    ):
        function = getattr(library, "beamcade_" + name)
        function.restype, function.argtypes = result, arguments
    return library


def spiral(time_s):
    lines = (Line * LINES)()
    x = y = 0
    for i in range(LINES):
        along = (i + 1) / LINES
        angle = 25 * along - 2 * time_s
        next_x, next_y = 0.9 * along * math.cos(angle), 0.9 * along * math.sin(angle)
        lines[i] = Line(x, y, next_x, next_y, along, 1, 1 - along, 0)
        x, y = next_x, next_y
    return lines


def draw(library, engine, sink):
    if not library.beamcade_add_sink(engine, os.fsencode(sink)):
        return
    if not library.beamcade_open(engine):
        return
    if os.environ.get("SPIRAL_ARM") == "1" and not library.beamcade_arm(engine):
        return
    while (time_s := library.beamcade_figure(engine, b"seconds")) < SECONDS:
        if not library.beamcade_submit(engine, spiral(time_s), LINES):
            return


def main():
    if len(sys.argv) != 2:
        print("usage: spiral.py SINK, such as window, audio or spiral.wav", file=sys.stderr)
        return 2
    library = load_library()
    engine = library.beamcade_new()
    if not engine:
        raise MemoryError
    try:
        draw(library, engine, sys.argv[1])
    finally:
        library.beamcade_close(engine)  # Also after Ctrl+C, so that the beam ends dark.
        error = os.fsdecode(library.beamcade_error(engine))
        library.beamcade_free(engine)
    if error:
        print("spiral.py:", error, file=sys.stderr)
    return 1 if error else 0


if __name__ == "__main__":
    sys.exit(main())
