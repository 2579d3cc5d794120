/** Text files as people save them. Not part of the offered API. */
@NullMarked
package io.cairn.core.text;

import org.jspecify.annotations.NullMarked;
