/**
 * All that runs in Spark: its session, the engine in its tasks, SQL rules and its catalog. The steps reach it
 * only through {@code SparkSupport}.
 */
package io.taruca.spark;
