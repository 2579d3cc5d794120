/** How far a source's query history has been read, and how much of it was understood. */
@NullMarked
package io.cairn.catalog.history;

import org.jspecify.annotations.NullMarked;
