/**
 * The rename protocol. It resolves a staged load or an undo into a change, carries that through its renames and its
 * commit, and finishes or reverts it after a kill. It works with any table format.
 */
package io.taruca.publish;
