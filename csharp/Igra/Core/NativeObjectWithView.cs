#nullable enable

namespace Igra
{
    /// <summary>A native object that Burst jobs can use.</summary>
    public abstract class NativeObject<TView> : NativeObject where TView : struct
    {
        private protected NativeObject()
        {
        }

        /// <summary>
        /// A plain struct for Burst jobs. It is valid until this object is disposed, so from now on the garbage
        /// collector does not free it.
        /// </summary>
        public TView View
        {
            get
            {
                Pin();
                return LendView();
            }
        }

        /// <summary>
        /// Pins whatever else the view names. Each class hides <see cref="View"/> with an internal one that pins
        /// nothing, for its own calls.
        /// </summary>
        private protected abstract TView LendView();
    }
}
