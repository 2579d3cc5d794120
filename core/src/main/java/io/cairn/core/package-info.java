/** Names, case rules and errors. Part of the offered Java API. */
@NullMarked
package io.cairn.core;

import org.jspecify.annotations.NullMarked;
