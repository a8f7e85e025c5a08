#nullable enable
using System;

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T0>(T0 arg0);

    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    [Serializable]
    public partial class UnityEvent
    {
        [NonSerialized] private UnityAction? calls;

        public void AddListener(UnityAction call) => calls += call;
        public void RemoveListener(UnityAction call) => calls -= call;
        public void Invoke() => calls?.Invoke();
    }

    [Serializable]
    public partial class UnityEvent<T0>
    {
        [NonSerialized] private UnityAction<T0>? calls;

        public void AddListener(UnityAction<T0> call) => calls += call;
        public void RemoveListener(UnityAction<T0> call) => calls -= call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }

    [Serializable]
    public partial class UnityEvent<T0, T1>
    {
        [NonSerialized] private UnityAction<T0, T1>? calls;

        public void AddListener(UnityAction<T0, T1> call) => calls += call;
        public void RemoveListener(UnityAction<T0, T1> call) => calls -= call;
        public void Invoke(T0 arg0, T1 arg1) => calls?.Invoke(arg0, arg1);
    }
}
