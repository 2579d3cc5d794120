/** The program's entry points. */
@NullMarked
package io.cairn.app;

import org.jspecify.annotations.NullMarked;
