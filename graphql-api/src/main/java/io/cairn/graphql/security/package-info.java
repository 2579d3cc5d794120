/** Sign-in, by Spring Security. Roles are enforced where a field or a command runs. */
@NullMarked
package io.cairn.graphql.security;

import org.jspecify.annotations.NullMarked;
