/** The main classes of Oozie's Java actions. Workflows name them, so their names are public API. */
package io.taruca.oozie;
