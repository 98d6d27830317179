# shellcheck shell=bash
# Completes commands, options and choices from each program's --help, level ids from its data, and else file names.
_riposte() {
    local program=$1 word=$2 before=$3 help words=
    help=$("$program" --help 2>/dev/null)
    if [[ $word == -* ]]; then
        words=$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")
    elif [[ $before == --level ]]; then
        words=$(basename -s .tmx "$(dirname "$(realpath "$(command -v "$program")")")"/../share/riposte/levels/*.tmx)
    elif [[ $before == --* ]]; then
        words=$(sed -n "s/^  $before \([a-z]*|[a-z|]*\).*/\1/p" <<<"$help" | tr '|' ' ')
    elif ((COMP_CWORD == 1)); then
        words=$(sed -n -E "s/^(Usage:)? *${program##*/} ([a-z]+)( .*|$)/\2/p" <<<"$help" | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _riposte riposte riposte-server riposte-bot
