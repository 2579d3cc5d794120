/**
 * What a source says about its containers, datasets and columns. Part of the offered Java API: make values with
 * their factories and builders, because the records gain components in later releases.
 */
@NullMarked
package io.cairn.core.schema;

import org.jspecify.annotations.NullMarked;
