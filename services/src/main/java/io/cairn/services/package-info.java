/** What commands and resolvers share. Start at {@link io.cairn.services.Cairn}. */
@NullMarked
package io.cairn.services;

import org.jspecify.annotations.NullMarked;
