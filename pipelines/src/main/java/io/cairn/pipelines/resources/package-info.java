/** The files that a team applies: their formats, their checks and their store. */
@NullMarked
package io.cairn.pipelines.resources;

import org.jspecify.annotations.NullMarked;
