#!/bin/sh
# Two damped pendulums draw a figure that slowly turns over:
#
#     examples/harmonograph.sh | beamcade show -
#
# An argument stops it after that many frames. Any language will do for this: print a line
# "x0 y0 x1 y1 r g b" for each segment and a line "frame" after each picture, and flush.
LC_ALL=C exec awk -v frames="${1:-0}" 'BEGIN {
    steps = 150
    for (frame = 0; frames == 0 || frame < frames; frame++) {
        phase = frame / 50
        for (i = 0; i <= steps; i++) {
            t = 4 * 3.14159 * i / steps
            swing = 0.9 * exp(-t / 14)
            x = swing * sin(2 * t + phase)
            y = swing * sin(3 * t)
            if (i > 0)
                printf "%.4f %.4f %.4f %.4f %.2f %.2f 1\n", px, py, x, y, i / steps, 1 - i / steps
            px = x
            py = y
        }
        print "frame"
        fflush()
        if (system("sleep 0.03") != 0)
            exit
    }
}'
