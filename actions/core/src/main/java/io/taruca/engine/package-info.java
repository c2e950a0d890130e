/**
 * The pipeline from input files to staged data files: read, parse, check, route, write. {@code EmbeddedEngine} runs it
 * on threads, and Spark's tasks each run one of those.
 */
package io.taruca.engine;
