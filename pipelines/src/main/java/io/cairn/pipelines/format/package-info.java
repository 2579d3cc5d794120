/** Reads YAML against a described shape, and reports every fault with its place. */
@NullMarked
package io.cairn.pipelines.format;

import org.jspecify.annotations.NullMarked;
