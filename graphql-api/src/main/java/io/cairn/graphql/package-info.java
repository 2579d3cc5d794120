/** The GraphQL API, served over HTTP or run in the calling process. */
@NullMarked
package io.cairn.graphql;

import org.jspecify.annotations.NullMarked;
