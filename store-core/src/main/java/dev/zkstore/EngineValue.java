package dev.zkstore;

import dev.zkstore.internal.text.ByFields;

/** Keeps an internal class out of the public declarations. */
abstract class EngineValue extends ByFields {}
