# shellcheck shell=bash
# bash-completion's _longopt reads the options from each program's --help.
complete -F _longopt riposte riposte-server riposte-bot
