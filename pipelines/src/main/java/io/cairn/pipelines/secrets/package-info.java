/** Secret values, encrypted in the store under a key that is kept outside it. */
@NullMarked
package io.cairn.pipelines.secrets;

import org.jspecify.annotations.NullMarked;
