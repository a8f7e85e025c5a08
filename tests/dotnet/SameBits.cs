// Prints the self-test's hash, as tests/c/same_bits.c does.
using System;
using System.Runtime.InteropServices;
using Igra;

Console.WriteLine($"hash {IgraLibrary.SelfTest():x16} from {RuntimeInformation.FrameworkDescription} " +
    $"on {RuntimeInformation.OSDescription}");
