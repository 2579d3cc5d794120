/** What the loads of SQL databases share: the control table, the steps of a write, and the clauses of a scan. */
@NullMarked
package io.cairn.connectors.sqlload;

import org.jspecify.annotations.NullMarked;
