# bash completion for clkiln(1). Commands and flags come from its --help.
# shellcheck shell=bash

# Offers the lines of standard input that start with $cur. Unlike compgen -W it expands nothing,
# as they may come from a stranger's project.
_clkiln_offer() {
  local line
  while IFS= read -r line; do
    printf -v line %q "$line"
    line=${line//\\,/,}
    if [[ $line == "$cur"* ]]; then COMPREPLY+=("$line"); fi
  done
}

# Prints what the sed script finds in the named files that match the pattern. A folder stands for
# its projects.
_clkiln_search() {
  local word file
  for word in "${words[@]:1}"; do
    word=${word//\\/}
    word=${word/#\~\//$HOME/}
    for file in "$word" "$word"/*.kiln; do
      # shellcheck disable=SC2053
      if [[ $word && $file == $1 && -f $file ]]; then sed -nE "$2" <"$file"; fi
    done
  done
}

# Prints the strings of the member $1 in the JSON of the command that follows.
_clkiln_ask() {
  "$program" "${@:2}" --format json 2>/dev/null | sed -nE 's/^ *"'"$1"'" *: *"([^"]*)".*/\1/p'
}

# Completing never connects to a host, and starts the offline compilers only when one is meant.
_clkiln_devices() {
  if [[ $cur == of* ]]; then _clkiln_ask id devices --offline; else _clkiln_ask id devices; fi
  echo all
}

# The words after "--" are another command, which has a completion of its own.
_clkiln_captured() {
  local i
  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${COMP_WORDS[i]} == -- ]]; then
      _command_offset $((i + 1))
      return 0
    fi
  done
  return 1
}

_clkiln_value() {
  case $prev in
    -d | --device | --builds-on | --differs-from)
      _clkiln_offer < <(_clkiln_devices)
      # Bash replaces only what follows the last colon.
      if [[ $cur == *:* && $COMP_WORDBREAKS == *:* ]]; then
        COMPREPLY=("${COMPREPLY[@]#"${cur%:*}:"}")
      fi
      ;;
    --profile | --keep) _clkiln_offer < <(_clkiln_search '*.kiln' 's/^\[Profile (.*)\]\s*$/\1/p') ;;
    --setup | --save-setup) _clkiln_offer < <(_clkiln_search '*.kiln' 's/^\[Run (.*)\]\s*$/\1/p') ;;
    --program) _clkiln_offer < <(_clkiln_search '*.kiln' 's/^\[Program (.*)\]\s*$/\1/p') ;;
    --also) _clkiln_offer < <(printf '%s\n' inactive unresolved other comment string all) ;;
    -k | --kernel | --step)
      _clkiln_offer < <(_clkiln_search '*.cl' 's/.*kernel\s+void\s+(\w+).*/\1/p')
      _clkiln_offer < <(_clkiln_search '*.kiln' 's/^Kernel=(\w+)\s*$/\1/p')
      ;;
    --save | --expect)
      # The path follows the name, and bash replaces only what follows the equals sign.
      if [[ $cur == *=* && $COMP_WORDBREAKS == *=* ]]; then
        cur=${cur#*=}
        _filedir
      fi
      ;;
    --host) _known_hosts_real -a -- "$cur" ;;
    *)
      case $1 in
        *'|'*) _clkiln_offer <<<"${1//|/$'\n'}" ;;
        FOLDER) _filedir -d ;;
        FILE | PATH | OUT | COOKED) _filedir ;;
      esac
      ;;
  esac
}

_clkiln() {
  local cur prev words cword split
  _init_completion -s -n : || return

  local program=${1/#\~\//$HOME/} commands command='' usage placeholder
  commands=$(LC_ALL=C "$program" --help 2>/dev/null | sed -nE 's/^  ([a-z]+)  .*/\1/p')
  if ((cword > 1)) && grep -qxF -- "${words[1]}" <<<"$commands"; then command=${words[1]}; fi
  if [[ $command == capture ]] && _clkiln_captured; then return; fi

  # A line for each flag, such as "-d, --device DEVICE".
  usage=$(LC_ALL=C "$program" ${command:+"$command"} --help 2>/dev/null |
    sed -nE 's/^  ((-[^ ]+, )*-[^ ]+( [^ ]+)?).*/\1/p')
  placeholder=$(awk -v flag="$prev" '$NF !~ /^-/ {
    for (i = 1; i < NF; i++) if ($i == flag || $i == flag ",") print $NF }' <<<"$usage")

  if [[ $placeholder ]]; then
    _clkiln_value "$placeholder"
  elif [[ $split == true ]]; then
    return
  elif [[ $cur == -* ]]; then
    _clkiln_offer < <(tr -s ', ' '\n' <<<"$usage" | grep '^-[^*]*$')
  else
    case $command in
      cache | devices) ;;
      capture) _clkiln_offer < <(compgen -c -- "$cur") ;;
      explain) _filedir ;;
      lesson)
        _filedir -d
        _clkiln_offer < <(_clkiln_ask name lesson)
        if ((cword == 2)); then _clkiln_offer < <(printf '%s\n' show test verify hand-out); fi
        ;;
      *) _filedir '@(cl|clc|clcpp|ocl|opencl|kiln|h|clh|inc|c|cc|cpp|cxx|cu|hpp|py|rs|java)' ;;
    esac
    if ((cword == 1)); then _clkiln_offer <<<"$commands"; fi
  fi
}

complete -F _clkiln clkiln
