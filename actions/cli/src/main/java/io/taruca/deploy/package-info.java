/** Oozie's client side: puts jars and workflows on HDFS, and starts, follows and reruns jobs. No launcher has it. */
package io.taruca.deploy;
