/** One controller for each topic of the schema. A field with no method here is read from its parent value. */
@NullMarked
package io.cairn.graphql.resolvers;

import org.jspecify.annotations.NullMarked;
