/**
 * Files on local disk and in Hadoop. {@code FileIO} reads and writes them, {@code AtomicFileIO} adds the renames,
 * locks and permissions that a journal needs, and a {@code Location} is a path on either.
 */
package io.taruca.io;
