/** The registry of connectors. Each outside system has a package below this one. */
@NullMarked
package io.cairn.connectors;

import org.jspecify.annotations.NullMarked;
