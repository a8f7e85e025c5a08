// Its two views share their logic.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Igra.BoardGame.UI")]
