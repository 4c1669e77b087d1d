# Bash completion for beamcade. The options come from the program's own --help.
_beamcade() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
    [[ $COMP_CWORD -gt 1 && $command != -* ]] || command=
    case $previous in
    --profile | profiles) choices=$("$program" profiles | cut -d' ' -f1) ;;
    --out) choices='window audio etherdream idn helios video' ;;
    --phosphor) choices='p31 p1 p4 p7 p11 p22 wall' ;;
    --lines) choices='all visible outline' ;;
    --trace) choices='outline centre' ;;
    --align) choices='left centre right' ;;
    --set) choices=$({ "$program" profiles scope; "$program" profiles laser; } | sed 's/ =.*/=/') ;;
    --rules)
        choices=$("$program" play --help | sed -n "s/^  ${COMP_WORDS[2]//[^a-z]/}  *//p" | tr -d ,) ;;
    play) choices='asteroids spacewar turret lander tanks' ;;
    esac
    if [[ $word == -* ]]; then
        choices=$("$program" ${command:+"$command"} --help 2>/dev/null | grep -o '^  --[a-z-]*')
    elif [[ $COMP_CWORD -eq 1 ]]; then
        choices='play show check run calibrate devices profiles stop clear-stop'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}
complete -o default -F _beamcade beamcade
