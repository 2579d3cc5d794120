/** Finds the statements in a script: between semicolons, in blocks, in procedure bodies and in dynamic SQL. */
@NullMarked
package io.cairn.lineage.script;

import org.jspecify.annotations.NullMarked;
