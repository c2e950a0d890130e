# The part of bin/taruca that only a checkout has: it builds what is missing or stale, and runs the sandbox.
lib=$home/actions/target/lib
option_files=$home/actions/core/src/main/resources/io/taruca
cache=$home/actions/target/launcher
mkdir -p "$cache"

# Usage: stale MODULE FOLDER
stale() {
  local stamp=$home/$1/target/built
  [[ ! -e $stamp || ! -d $lib ]] ||
    [[ -n $(find "$home/pom.xml" "$home/$2" \( -name target -o -name test \) -prune -o -type f -newer "$stamp" -print -quit) ]]
}

# Usage: build MODULE FOLDER
build() {
  local stamp=$home/$1/target/built
  stale "$@" || return 0
  echo "Building Taruca. The first build downloads its libraries." >&2
  mvn -B -q -f "$home/pom.xml" -Dquick -DskipTests -pl "$1" -am package >&2 </dev/null
  touch "$stamp"
}

if [[ ${1:-} == sandbox ]]; then
  shift
  in_turn build sandbox/cluster sandbox
  cluster=$home/sandbox/cluster/target
  exec "$java" -Dtaruca.home="$home" -cp "$cluster/classes:$(<"$cluster/classpath.txt")" io.taruca.sandbox.SandboxCommand "$@"
fi

if stale actions/cli actions; then in_turn build actions/cli actions; fi
