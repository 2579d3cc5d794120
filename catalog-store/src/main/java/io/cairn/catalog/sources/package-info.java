/** What an administrator does to whole sources. */
@NullMarked
package io.cairn.catalog.sources;

import org.jspecify.annotations.NullMarked;
