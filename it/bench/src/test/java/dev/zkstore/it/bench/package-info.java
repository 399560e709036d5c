/**
 * {@link dev.zkstore.it.bench.Benchmark} forks a fresh JVM for every figure and prints tables. What
 * runs before a first start is timed avoids lambdas, so that no server gets their bootstrap free.
 */
package dev.zkstore.it.bench;
