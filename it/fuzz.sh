#!/usr/bin/env bash
# Fuzzes a test class of store-core with Jazzer: it/fuzz.sh CLASS [SECONDS]
# The class has a method fuzzerTestOneInput(byte[]). If it also has a main method, that is given a
# folder to fill with the first inputs. Inputs and findings stay in store-core/target/fuzz/CLASS.
set -euo pipefail
cd "$(dirname "$0")/.."

class=${1:?Name a class, such as dev.zkstore.internal.disk.FileFuzzer}
seconds=${2:-300}
jazzer=0.30.0
target=$PWD/store-core/target
work=$target/fuzz/$class
mkdir -p "$work/corpus"

build() { mvn --batch-mode --quiet -Dlint.skip -pl store-core "$@"; }
build test-compile dependency:build-classpath "-Dmdep.outputFile=$target/fuzz/classpath"
for artifact in jazzer jazzer-api; do
  build dependency:copy "-Dartifact=com.code-intelligence:$artifact:$jazzer" "-DoutputDirectory=$target/fuzz/lib"
done
classpath="$target/classes:$target/test-classes:$(cat "$target/fuzz/classpath")"

if javap -cp "$classpath" "$class" | grep ' main(' >/dev/null; then
  java -cp "$classpath" "$class" "$work/corpus"
fi
cd "$work"
java -Xmx512m -cp "$target/fuzz/lib/*:$classpath" com.code_intelligence.jazzer.Jazzer \
  "--target_class=$class" '--instrumentation_includes=dev.zkstore.**' \
  "-max_total_time=$seconds" -timeout=20 corpus
