#!/usr/bin/env bash
# Sorts the jars that Maven resolved for the module cli into target/lib, by who needs them:
#   core    every launcher: each module but spark and cli, with its dependencies
#   client  no launcher: the libraries that cli itself declares
#   spark   the launchers that start Spark: all the rest
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
lib=target/lib

lines() { tr : '\n' <<<"$(<"$1")"; }
without() { comm -23 <(sort -u <<<"$1") <(sort -u <<<"$2") | sed '/^$/d'; }

all=$(lines cli/target/jars.txt)
core=
while read -r jar; do
  # Only a module of this build has such a list beside its jar.
  list=${jar%/*}/jars.txt
  [[ $jar == */target/taruca-*.jar && -e $list ]] || continue
  needs=$(lines "$list")
  others=$(without "$needs" "$all")
  if [[ -n $others ]]; then
    printf '%s is built with jars that the package lacks. Settle their versions in actions/pom.xml:\n%s\n' "${jar##*/}" "$others" >&2
    exit 1
  fi
  [[ $jar == */taruca-spark.jar ]] || core+=$jar$'\n'$needs$'\n'
done <<<"$all"
if [[ $core != *taruca-core.jar* ]]; then
  echo "The modules must be built together: add -am, or leave out -pl." >&2
  exit 1
fi
client=$(without "$(lines cli/target/client-jars.txt)" "$core")

# Usage: fill FOLDER JARS. A jar that has not changed keeps its time, on which the class archive depends.
fill() {
  local jar
  mkdir -p "$1"
  for jar in "$1"/*.jar; do
    [[ $2$'\n' == *"/${jar##*/}"$'\n'* ]] || rm -f "$jar"
  done
  while read -r jar; do
    # Replaced by a rename, since a running Taruca has the old one open.
    cmp -s "$jar" "$1/${jar##*/}" && continue
    cp "$jar" "$1/.new"
    mv -f "$1/.new" "$1/${jar##*/}"
  done <<<"$2"
}
fill "$lib" cli/target/taruca-actions.jar
fill "$lib/core" "$(without "$core" "")"
fill "$lib/client" "$client"
fill "$lib/spark" "$(without "$all" "$core$client")"
