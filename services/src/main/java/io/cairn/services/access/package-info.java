/** Who may do what. */
@NullMarked
package io.cairn.services.access;

import org.jspecify.annotations.NullMarked;
