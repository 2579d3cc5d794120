/** The HTTP routes, and the guards in front of them. */
@NullMarked
package io.cairn.graphql.http;

import org.jspecify.annotations.NullMarked;
