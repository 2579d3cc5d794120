/** The demo's warehouse: an invented outdoor-gear retailer, its data and its query log. */
@NullMarked
package io.cairn.samples;

import org.jspecify.annotations.NullMarked;
