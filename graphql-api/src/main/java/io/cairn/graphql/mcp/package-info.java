/** The catalog for agents, over the Model Context Protocol. */
@NullMarked
package io.cairn.graphql.mcp;

import org.jspecify.annotations.NullMarked;
