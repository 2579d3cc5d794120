/** Real servers for tests, and a proxy that breaks the way to them. */
@NullMarked
package io.cairn.testing;

import org.jspecify.annotations.NullMarked;
