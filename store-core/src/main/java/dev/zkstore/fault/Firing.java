package dev.zkstore.fault;

/**
 * One time that a fault fired.
 *
 * @param zxid the store's last zxid just before it
 * @param time the server's time, in epoch milliseconds
 * @param session the session that it hit, or 0 for all
 * @param fault the rule
 * @param request the request that matched, such as {@code create /q/item-}; empty if it needed none
 */
public record Firing(long zxid, long time, long session, Fault fault, String request) {}
