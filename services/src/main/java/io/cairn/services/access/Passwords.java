package io.cairn.services.access;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Hashes passwords with PBKDF2-HMAC-SHA256. A hash carries its own salt and number of rounds. */
final class Passwords {
    private static final int ROUNDS = 600_000;
    private static final int SHORTEST = 8;
    private static final int LONGEST = 1_000;

    /** Checked for a user who does not exist, so that the answer takes as long. */
    static final String OF_NOBODY = ROUNDS + ":AAAA:AAAA";

    private Passwords() {}

    static String hash(String password) {
        if (password.length() < SHORTEST || password.length() > LONGEST) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "A password must have " + SHORTEST + " to " + LONGEST + " characters.");
        }
        byte[] salt = new byte[16];
        new SecureRandom().nextBytes(salt);
        Base64.Encoder text = Base64.getEncoder();
        return ROUNDS + ":" + text.encodeToString(salt) + ":" + text.encodeToString(derive(password, salt, ROUNDS));
    }

    static boolean matches(String password, String hash) {
        String[] parts = hash.split(":", -1);
        Base64.Decoder bytes = Base64.getDecoder();
        return MessageDigest.isEqual(
                bytes.decode(parts[2]), derive(password, bytes.decode(parts[1]), Integer.parseInt(parts[0])));
    }

    private static byte[] derive(String password, byte[] salt, int rounds) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, rounds, 256))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has PBKDF2", e);
        }
    }
}
