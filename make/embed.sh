#!/bin/sh
# Prints text files as a C table of names and texts, so that they work wherever the binary is.
# Usage: embed.sh HEADER 'TYPE TABLE' FOLDER ENDING FILE...
# A file's name in the table lacks the FOLDER and the ENDING, which may be empty.
set -eu
header=$1 table=$2 folder=$3 ending=$4
shift 4
echo "#include \"$header\""
echo "const $table[] = {"
for name in $(for file; do echo "${file%"$ending"}"; done | LC_ALL=C sort); do
    echo "    { \"${name#"$folder"/}\","
    sed 's/[\\"?]/\\&/g; s/.*/      "&\\n"/' "$name$ending"
    echo '    },'
done
echo '    { 0, 0 },'
echo '};'
