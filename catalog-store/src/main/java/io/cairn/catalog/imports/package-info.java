/** What other tools report: the events of their jobs, and what their projects say of assets. */
@NullMarked
package io.cairn.catalog.imports;

import org.jspecify.annotations.NullMarked;
