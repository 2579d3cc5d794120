/** Connectors whose jars lie in a git repository. */
@NullMarked
package io.cairn.pipelines.repositories;

import org.jspecify.annotations.NullMarked;
