# shellcheck shell=bash
# Completion for crosshatch. It reads the program's own --help, so it knows every command and flag.

# The first word of each entry in the sections of the help whose titles match.
_crosshatch_entries() {
    awk -v titles="^($1):" '/^[^ ]/ { wanted = $0 ~ titles } wanted && /^  [^ ]/ { print $1 }' <<<"$2"
}

# The line of the help that describes a flag, if the flag takes a value.
_crosshatch_valued() {
    grep -E -m 1 -e "^  (-[^ ]*,)?${1//[^a-z-]/}(,[^ ]*)? [A-Z]" <<<"$2"
}

_crosshatch() {
    local program=$1 current=$2 previous=$3
    local word help commands=() store=() position=0 takes_value=""
    help=$("$program" --help 2>/dev/null) || return

    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word == = ]]; then
            continue
        elif [[ $takes_value ]]; then
            [[ $takes_value != --store ]] || store=(--store "${word/#\~/$HOME}")
            takes_value=""
        elif [[ $word == -* ]]; then
            [[ $word != --store && ! $(_crosshatch_valued "$word" "$help") ]] || takes_value=$word
        elif _crosshatch_entries Subcommands "$help" | grep -qxF -e "$word"; then
            commands+=("$word")
            help=$("$program" "${commands[@]}" --help 2>/dev/null)
        else
            position=$((position + 1))
        fi
    done

    local entry="" choices=""
    [[ $current != = ]] || current=""
    if [[ $takes_value ]]; then
        entry=$(_crosshatch_valued "$takes_value" "$help")
    elif [[ $current == -* && $previous != = ]]; then
        choices=$(_crosshatch_entries Options "$help" | tr , '\n')
    else
        choices=$(_crosshatch_entries Subcommands "$help")
        entry=$(sed -n '/^Positionals:/,/^$/p' <<<"$help" | grep '^  [^ ]' | sed -n "$((position + 1))p")
    fi
    if [[ $entry =~ :\{([^}]*)\} ]]; then
        choices=${BASH_REMATCH[1]//,/$'\n'}
    elif [[ $entry =~ ^\ \ (-[^ ]+\ )?(RUN|BASE|HEAD) && -f $("$program" "${store[@]}" store path) ]]; then
        # Only of a store that exists, since asking would create one.
        choices=$("$program" "${store[@]}" runs --format jsonl 2>/dev/null |
            sed -n 's/^{"run": *"\([^"\\]*\)".*/\1/p' | uniq)
    fi

    # Not compgen, which would expand what is in a run's name.
    COMPREPLY=()
    while IFS= read -r word; do
        [[ -z $word || $word != "$current"* ]] || COMPREPLY+=("$(printf %q "$word")")
    done <<<"$choices"
}

complete -o default -F _crosshatch crosshatch
