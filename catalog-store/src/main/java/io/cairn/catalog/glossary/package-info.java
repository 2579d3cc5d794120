/** Business terms, and the assets that they are linked to. */
@NullMarked
package io.cairn.catalog.glossary;

import org.jspecify.annotations.NullMarked;
