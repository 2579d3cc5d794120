/** Runs a request: batched reads, limits and errors. It knows nothing of the schema. */
@NullMarked
package io.cairn.graphql.execution;

import org.jspecify.annotations.NullMarked;
