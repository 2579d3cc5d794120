/** What a change to a table or column would reach. */
@NullMarked
package io.cairn.services.impact;

import org.jspecify.annotations.NullMarked;
