/** Tries a cluster before its first load, with a workflow that changes no table. */
package io.taruca.trial;
