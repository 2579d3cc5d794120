/** Results as text for people and as JSON for programs. */
@NullMarked
package io.cairn.app.output;

import org.jspecify.annotations.NullMarked;
